"""spandrel sweep|train|predict. Their libraries load only when they run, to keep sizing quick to start."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from compas_spandrel.cli.console import EXIT_FAILS, print_table, printable, progress_bar
from compas_spandrel.cli.tables import EXISTING_FILE, NEW_FILE, WRITERS, deliver, output_option, require_writable
from compas_spandrel.errors import InputError
from compas_spandrel.files.csv_file import read_csv
from compas_spandrel.files.table import key_of
from compas_spandrel.surrogate import Regressor
from compas_spandrel.surrogate.tabular import predict_columns


@click.command()
@click.argument("study_file", metavar="STUDY", type=EXISTING_FILE)
@click.option("-o", "--output", required=True, type=NEW_FILE, help="The dataset to write, a .parquet.")
def sweep(study_file: Path, output: Path) -> None:
    """Solve the runs of a TOML study, on all cores."""
    from compas_spandrel import study
    from compas_spandrel.problem import find_problem

    require_writable(output, [".parquet"], study_file)
    definition = study.Study.load(study_file)
    with progress_bar(len(definition.sample(find_problem(definition.problem))), "Solving") as progress:
        dataset = study.sweep(definition, progress=progress)
    dataset.save(output)
    failed = [reason for reason in dataset.failures if reason]
    click.echo(printable(f"{len(dataset.x):,} runs of {dataset.problem}, {len(failed):,} failed. Wrote {output}"))
    if failed:
        click.echo(printable(f"The first failure: {failed[0]}"))
        click.get_current_context().exit(EXIT_FAILS)


@click.command()
@click.argument("dataset_file", metavar="DATASET", type=EXISTING_FILE)
@click.option("-o", "--output", required=True, type=NEW_FILE, help="The model to write, an .npz.")
@click.option("--target", "targets", multiple=True, help="An output to learn. May be repeated; by default, all.")
@click.option("--epochs", default=500, show_default=True, type=click.IntRange(1))
def train(dataset_file: Path, output: Path, targets: Sequence[str], epochs: int) -> None:
    """Train a guarded network on a dataset."""
    from compas_spandrel.dataset import Dataset
    from compas_spandrel.learn.regression import train_regressor
    from compas_spandrel.problem import find_problem, registered_problems
    from compas_spandrel.study import solve_rows

    require_writable(output, [".npz"], dataset_file)
    dataset = Dataset.load(dataset_file)
    # A file must not choose what is imported, so only an installed problem is searched for its worst errors.
    problem = find_problem(dataset.problem) if dataset.problem in registered_problems() else None
    with progress_bar(len(set(targets) or dataset.outputs), "Training") as progress:
        solve = (lambda x: solve_rows(problem, x)[0]) if problem else None
        model = train_regressor(dataset, solve, targets, epochs=epochs, progress=progress)
    model.save(output)

    def error(target: str, score: str) -> str:
        value, trained = model.scores[target][score], model.targets[target]
        return f"{100 * value:.3g} %" if trained.logarithmic else f"{value:.3g} {trained.unit}"

    scores = ("test_mean_error", "test_worst_error", "worst_error")
    print_table({"target": list(model.targets), **{s: [error(target, s) for target in model.targets] for s in scores}})
    if (kept := min(target.coverage for target in model.targets.values())) < 1:
        click.echo(f"Runs failed, so the model answers in only {kept:.0%} of the study's ranges.")
    searched = "and a search for the worst errors" if problem else "alone: the problem is not a registered one"
    click.echo(printable(f"The band comes from unseen runs {searched}. Wrote {output}"))


@click.command()
@click.argument("model_file", metavar="MODEL", type=EXISTING_FILE)
@click.argument("file", type=EXISTING_FILE)
@output_option
def predict(model_file: Path, file: Path, outputs: Sequence[Path]) -> None:
    """Predict each row of a CSV, with its band. A row outside the model's domain fails."""
    for output in outputs:
        require_writable(output, list(WRITERS), file)
    model = Regressor.load(model_file)
    names = [key_of(variable.name) for variable in model.inputs]
    table = read_csv(file, names)
    if missing := [name for name in names if name not in table.keys]:
        raise InputError(f"{file} lacks {', '.join(missing)}")
    results = predict_columns(model, table.columns(names), names)
    domain = ", ".join(f"{v.name} from {v.low:g} to {v.high:g}" for v in model.inputs)
    shown = dict.fromkeys(["mark", *names, *results], ".5g")
    deliver(table, ["mark", *names], results, outputs, shown, [f"A model of {model.problem}, for {domain}."])
