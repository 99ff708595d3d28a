"""Rebuild the shipped models from nothing: python data/rebuild.py [SUPPORT ...] [--kind KIND]"""

import time
from pathlib import Path

import click

from compas_spandrel.fe.similarity import Support
from compas_spandrel.glass import recipes
from compas_spandrel.glass.proposals import CLASSIFIERS
from compas_spandrel.glass.response import MODELS, model_name

KINDS = ["regressor", *CLASSIFIERS]
NAMES = [support.name.lower() for support in Support]


@click.command(help=__doc__)
@click.argument("supports", nargs=-1, type=click.Choice(NAMES))
@click.option("--kind", "kinds", multiple=True, type=click.Choice(KINDS), default=KINDS)
def main(supports: tuple[str, ...], kinds: tuple[str, ...]) -> None:
    for name in supports or NAMES:
        support = Support[name.upper()]
        for kind in sorted(kinds, key=KINDS.index):  # The regressor labels the classifiers' panes.
            start = time.perf_counter()
            if kind == "regressor":
                model = recipes.build_regressor(support, Path(__file__).parent)
            else:
                model = recipes.build_classifier(support, kind)
            model.save(MODELS / model_name(support, kind))
            click.echo(f"{model_name(support, kind)} in {time.perf_counter() - start:.0f} s: {model.scores}")


if __name__ == "__main__":
    main()
