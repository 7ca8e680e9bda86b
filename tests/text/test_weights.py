import json

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from onto_induce.errors import InputError
from onto_induce.weights import SHIPPED, Weights
from training.fitting import average, fit_network, fit_trees, save

RANDOM = np.random.default_rng(0)
FEATURES = {name: RANDOM.normal(5, 3, 800).astype(np.float32) for name in "abc"}
LABELS = FEATURES["a"] - FEATURES["b"] + RANDOM.normal(size=800) > 0


def test_saved_trees_predict_what_scikit_learn_does(tmp_path):
    settings = {"max_iter": 10, "max_leaf_nodes": 16, "learning_rate": 0.1, "early_stopping": False}
    save(fit_trees(FEATURES, LABELS, **settings), tmp_path, "model")
    matrix = np.column_stack(list(FEATURES.values()))
    expected = HistGradientBoostingClassifier(**settings).fit(matrix, LABELS).predict_proba(matrix)[:, 1]
    assert np.mean(np.abs(Weights(tmp_path).model("model").predict(FEATURES) - expected) < 1e-3) > 0.99


def test_an_average_has_the_mean_log_odds():
    models = [fit_network(FEATURES, LABELS), fit_trees(FEATURES, LABELS, max_iter=5)]
    assert np.mean((models[0].predict(FEATURES) > 0.5) == LABELS) > 0.85
    assert average(models).logit(FEATURES) == pytest.approx(np.mean([m.logit(FEATURES) for m in models], 0), abs=1e-3)


def test_a_folder_replaces_only_the_models_that_it_holds(tmp_path):
    save(fit_network(FEATURES, LABELS), tmp_path, "terms")
    assert Weights(tmp_path).model("terms").features == ("a", "b", "c")
    assert Weights(tmp_path).model("names").features == Weights().model("names").features


def test_bad_weights_are_named(tmp_path):
    with pytest.raises(InputError, match="holds no weights"):
        Weights(tmp_path)
    (tmp_path / "terms.json").write_text(json.dumps([1]))
    with pytest.raises(InputError, match=r"terms\.json"):
        Weights(tmp_path).model("terms")


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.json")), ids=lambda path: path.name)
def test_every_shipped_model_is_in_the_notice(path):
    assert path.stem in (SHIPPED / "NOTICE.md").read_text("utf-8")
