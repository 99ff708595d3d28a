"""The figures of docs/paper.md."""

import numpy as np
from harness import ROOT
from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix

PAPER, OURS = "#b5651d", "#1f6f8b"


def draw_errors(test_errors: dict[int, list[float]], ours: float, residuals: dict[str, np.ndarray]) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    for place, errors in enumerate(test_errors.values()):
        label = "The paper's method, one network a dot" if place == 0 else None
        axes.plot(place + np.linspace(-0.15, 0.15, len(errors)), errors, ".", color=PAPER, label=label)
    axes.axhline(ours, color=OURS, label="Ours, on the same runs")
    axes.set_xticks(range(len(test_errors)), map(str, test_errors))
    axes.set(xlabel="Hidden neurons", ylabel="RMS stress error on unseen runs, MPa", yscale="log")
    axes.legend(loc="center left")
    figure.savefig(ROOT / "docs/images/neurons.png", dpi=110)

    figure = Figure(figsize=(11, 2.8), layout="constrained")
    for axes, (name, errors) in zip(figure.subplots(1, len(residuals)), residuals.items()):
        reach = np.abs(errors).max()
        axes.hist(errors, np.linspace(-reach, reach, 42), color=OURS if name == "Ours" else PAPER, log=True)
        axes.set_title(name, fontsize=10)
    figure.supxlabel(
        "Predicted less solved stress, MPa. Below zero is unsafe. Each panel has its own scale.", fontsize=10
    )
    figure.supylabel("Unseen runs", fontsize=10)
    figure.savefig(ROOT / "docs/images/histograms.png", dpi=100)


def draw_confusion(matrices: dict[str, tuple[np.ndarray, np.ndarray]]) -> None:
    figure = Figure(figsize=(12, 6.4), layout="constrained")
    for axes, (name, (truth, predicted)) in zip(figure.subplots(2, 4).flat, matrices.items()):
        classes = np.union1d(truth, predicted).astype(int)
        counts = confusion_matrix(truth, predicted.astype(int), labels=classes)
        axes.imshow(
            np.sqrt(counts), cmap="Blues" if name.startswith("Our") else "Oranges", vmax=2 * counts.max() ** 0.5
        )
        for row, column in np.argwhere(counts):
            colour = "red" if column < row else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", fontsize=8, color=colour)
        axes.set_xticks(range(len(classes)), classes)
        axes.set_yticks(range(len(classes)), classes)
        axes.set_title(name, fontsize=10)
    figure.supxlabel("Predicted thickness, mm. Red counts are too thin.", fontsize=10)
    figure.supylabel("The solver's thickness, mm", fontsize=10)
    figure.savefig(ROOT / "docs/images/confusion.png", dpi=95)
