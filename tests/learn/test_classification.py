import importlib
import sys

import numpy as np
import pytest

from compas_spandrel.errors import MissingExtraError

MODULE = "compas_spandrel.learn.classification"


def draw(count, classes, seed):
    x = np.random.default_rng(seed).random((count, 3)).astype(np.float32).astype(float)
    return x, 3 + 2 * (classes * (x[:, 0] + 0.2 * x[:, 1] ** 2) / 1.2).astype(int)


@pytest.mark.learn
@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("kind", ["knn", "trees"])
def test_an_exported_classifier_predicts_as_its_library_does(tmp_path, kind, classes):
    learn = importlib.import_module(MODULE)
    (x, labels), (fresh, _) = draw(1500, classes, 0), draw(1000, classes, 1)
    trained = learn.train_classifier(kind, x, labels)
    trained.save(tmp_path / "model.npz")
    model = type(trained).load(tmp_path / "model.npz")
    assert (model.predict(fresh) == getattr(learn, f"{kind}_estimator")().fit(x, labels).predict(fresh)).all()
    assert 0.85 < model.scores["right"] < 1  # On the rows that it was trained on, it would score 1.


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, MODULE, raising=False)
    monkeypatch.setitem(sys.modules, "lightgbm", None)
    with pytest.raises(MissingExtraError, match=r"pip install '\.\[learn\]'"):
        importlib.import_module(MODULE)
