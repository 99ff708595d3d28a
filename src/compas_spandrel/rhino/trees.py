"""Grasshopper's data trees without Grasshopper: flatten several to one list of rows, and grow the results back."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from compas_spandrel.errors import InputError

Path = tuple[int, ...]


@dataclass(frozen=True)
class Tree:
    paths: Sequence[Path]
    branches: Sequence[Sequence[Any]]

    def items(self) -> list[Any]:
        return list(itertools.chain.from_iterable(self.branches))


class Shape:
    """The paths of a tree, and the length of each branch."""

    def __init__(self, paths: Sequence[Path], lengths: Sequence[int]) -> None:
        self.paths = paths
        self.starts = [0, *itertools.accumulate(lengths)]

    @classmethod
    def of(cls, tree: Tree) -> Shape:
        return cls(tree.paths, list(map(len, tree.branches)))

    def grow(self, values: Sequence[Any]) -> Tree:
        return Tree(self.paths, [values[start:end] for start, end in zip(self.starts, self.starts[1:])])

    def locate(self, row: int) -> tuple[Path, int]:
        branch = bisect.bisect_right(self.starts, row) - 1
        return self.paths[branch], row - self.starts[branch]

    def name(self, row: int) -> str:
        """Return a row's place as Grasshopper's panels show it, such as `{0;2}[5]`."""
        path, index = self.locate(row)
        return f"{_braces(path)}[{index}]"


def match(trees: Mapping[str, Tree | None]) -> tuple[Shape, dict[str, list[Any]]]:
    """Pair up the trees that are given. One branch stands for all branches, and one item for a whole branch.

    Grasshopper would repeat the last item of a shorter list. That would put a guessed load on a pane, so it is refused.
    """
    given = {name: tree for name, tree in trees.items() if tree is not None}
    leader = max(given, key=lambda name: len(given[name].paths))
    paths = given[leader].paths
    for name, tree in given.items():
        if len(tree.paths) not in (1, len(paths)):
            raise InputError(
                f"{name} has {len(tree.paths)} branches and {leader} has {len(paths)}: give one, or as many"
            )
    columns: dict[str, list[Any]] = {name: [] for name in given}
    lengths = []
    for number, path in enumerate(paths):
        branches = {name: tree.branches[number if len(tree.paths) > 1 else 0] for name, tree in given.items()}
        longest = max(branches, key=lambda name: len(branches[name]))
        lengths.append(len(branches[longest]) if next(iter(branches.values())) else 0)
        for name, branch in branches.items() if lengths[-1] else ():
            if 1 < len(branch) < lengths[-1]:
                raise InputError(
                    f"{name} has {len(branch)} items and {longest} has {lengths[-1]} in {_braces(path)}: "
                    "give one, or as many"
                )
            columns[name] += branch if len(branch) > 1 else [branch[0] if branch else None] * lengths[-1]
    return Shape(paths, lengths), columns


def _braces(path: Path) -> str:
    return "{" + ";".join(map(str, path)) + "}"
