import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss, mean_absolute_error
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import LabelEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_sample_weight

import chronosplit
from chronosplit import ChronosplitWarning, InputError
from support import CLASSES


def tree():
    return DecisionTreeClassifier(random_state=0)


def relabelled(frame, classes, dtype=None):
    return frame.assign(label=pd.Series(frame["label"].map(dict(zip(CLASSES, classes, strict=True))), dtype=dtype))


@pytest.mark.parametrize(
    ("classes", "dtype", "kind"),
    [
        ([10, 2, -1], "Int32", "i"),
        ([3.0, 1.0, 2.0], "float64", "f"),
        ([0.5, 1.0, 0.25], "float32", "O"),
        ([True, False, False], "bool", "b"),
        (["10", "9", "2"], "str", "O"),
        (["c", "a", "b"], pd.CategoricalDtype(["c", "b", "a", "unused"], ordered=True), "O"),
        ([5, 1, 3], pd.CategoricalDtype([5, 3, 1]), "i"),
        (["a b", "a_b", "x=é,1"], "str", "O"),
        (["a", "A", "b"], "str", "O"),
    ],
)
def test_each_probability_goes_to_its_own_class(frame, classes, dtype, kind):
    table = relabelled(frame, classes, dtype)
    snapshot = chronosplit.split(table, out="snapshot", features=["steps"], task="classification")
    x, y = snapshot.xy("train")
    assert y.dtype.kind == kind and list(y.astype(dtype)) == list(table["label"].iloc[y.index])
    overall = snapshot.evaluate(tree().fit(x, y))["overall"]
    assert (overall["accuracy"], overall["rocAuc"]) == (1, 1)


def test_classes_need_not_be_in_order(snapshot):
    class Backwards:
        classes_ = ("walk", "sit", "run")

        def predict(self, x):
            return np.array(self.classes_)[self.predict_proba(x).argmax(axis=1)]

        def predict_proba(self, x):
            return np.eye(3)[np.select([x["steps"] > 150, x["steps"] > 50], [2, 0], 1)]

    assert snapshot.evaluate(Backwards())["overall"]["rocAuc"] == 1


def test_a_model_of_encoded_labels_is_refused(frame):
    snapshot = chronosplit.split(relabelled(frame, [1, 2, 3]), out="snapshot", features="steps")
    x, y = snapshot.xy("train")
    with pytest.raises(InputError, match=r"predicts \['0'\]"):
        snapshot.evaluate(tree().fit(x, LabelEncoder().fit_transform(y)))
    with pytest.raises(InputError, match='task="regression"'):
        snapshot.evaluate(LinearRegression().fit(x[["steps"]], y))


def test_codes_that_are_names_of_other_classes_are_refused(frame):
    # As text, "10" and "11" sort before "2".
    digits = frame.assign(label=(frame.index % 12).astype(str), steps=frame.index % 12)
    snapshot = chronosplit.split(digits, out="digits", features="steps", task="classification")
    x, y = snapshot.xy("train")
    with pytest.raises(InputError, match=r"codes for \['0', '1', '10'"):
        snapshot.evaluate(tree().fit(x, LabelEncoder().fit_transform(y)))

    # The last window of all has a class of its own, which shifts the codes only if it is not the highest.
    for classes, late in [([0, 2, 3], 1), ([0, 1, 2], 3)]:
        table = relabelled(frame, classes)
        table.loc[len(table) - 1, "label"] = late
        snapshot = chronosplit.split(table, out=f"late-{late}", features="steps")
        x, y = snapshot.xy("train")
        model = tree().fit(x, LabelEncoder().fit_transform(y))
        if late == 1:
            with pytest.raises(InputError, match=r"codes for \['0', '2', '3'\]"):
                snapshot.evaluate(model)
        else:
            assert snapshot.evaluate(model)["overall"]["accuracy"] > 0.99


def test_a_model_gets_its_own_features_in_its_own_order(snapshot):
    x, y = snapshot.xy("train")
    scale = make_column_transformer((StandardScaler(), ["steps"]))
    pipeline = make_pipeline(scale, LogisticRegression()).fit(x[["noise", "steps"]], y)
    result = snapshot.evaluate(pipeline, against=tree().fit(x[["steps", "heart_rate"]], y))
    assert result["overall"]["accuracy"] == result["against"]["overall"]["accuracy"] == 1

    with pytest.warns(ChronosplitWarning, match="feature_order_unchecked"):
        assert snapshot.evaluate(tree().fit(x.to_numpy(), y))["overall"]["accuracy"] == 1
    with pytest.raises(InputError, match="fitted on \\['extra'\\]"):
        snapshot.evaluate(tree().fit(x.assign(extra=1), y))


def test_predictions_without_row_ids_are_refused(snapshot):
    _, y = snapshot.xy("test")
    for bare in (y.to_numpy(), y.to_frame("prediction").reset_index(drop=True)):
        with pytest.raises(InputError, match="row_id"):
            snapshot.evaluate(bare)


def test_regression(frame):
    snapshot = chronosplit.split(frame.drop(columns="label"), out="snapshot", label="heart_rate")
    x, y = snapshot.xy("train")
    assert list(y) == list(frame["heart_rate"].iloc[y.index])
    assert list(snapshot.weights(y)) == [1] * len(y)
    model = LinearRegression().fit(x, y.to_frame())
    x, y = snapshot.xy("test")
    assert snapshot.evaluate(model)["overall"]["mae"] == pytest.approx(mean_absolute_error(y, model.predict(x)))

    x, y = snapshot.xy("tuning")
    folds = snapshot.cv(3)
    assert len(cross_val_score(model, x.to_numpy(), y.to_numpy(), cv=folds, error_score="raise")) == 3
    with pytest.raises(InputError, match="another order"):
        next(folds.split(x.to_numpy()[::-1], y.to_numpy()[::-1]))


def test_without_labels_there_is_no_y(frame):
    snapshot = chronosplit.split(frame.drop(columns="label"), out="snapshot", task="none")
    x, y = snapshot.xy("tuning")
    assert y is None and len(list(snapshot.cv(2).split(x))) == 2


def test_weights_balance_the_classes(frame, snapshot):
    _, y = snapshot.xy("train")
    assert list(snapshot.weights(y[::-1])) == list(y[::-1].map(snapshot["imbalance"]["weights"]))
    _, y = snapshot.xy("refit")
    np.testing.assert_allclose(snapshot.weights(y), compute_sample_weight("balanced", y))

    sampled = chronosplit.split(frame, out="sampled", imbalance="balanced-sampling")
    x, y = sampled.xy("train")
    assert list(x.index) == list(pd.read_parquet("sampled/balanced-sample.parquet")["row_id"])
    assert list(x["noise"]) == list(frame["noise"].iloc[x.index])
    assert y.value_counts().nunique() == 1 and set(sampled.weights(y)) == {1}


def test_tuning_and_refit_rows_are_those_of_the_assignments(snapshot):
    assigned = pd.read_parquet(snapshot.path / "assignments.parquet")
    tuning = assigned[assigned["split"].isin(["train", "validation"])]
    assert tuning["reason"].notna().any()
    assert list(snapshot.xy("tuning")[0].index) == list(tuning["row_id"]) == list(snapshot.row_ids("tuning"))
    assert list(snapshot.xy("refit")[0].index) == list(tuning["row_id"][tuning["reason"].isna()])


def test_folds_are_those_of_the_command_wherever_the_rows_stand(frame, snapshot):
    ranges = pd.read_parquet(chronosplit.folds(snapshot, count=3, out="folds").path / "folds.parquet")
    expected = [
        [set(ranges.query(f"{use}_from <= {k} < {use}_until")["row_id"]) for use in ("train", "evaluate")]
        for k in range(3)
    ]
    x, y = snapshot.xy("tuning")
    folds, shuffled = snapshot.cv(3), x.sample(frac=1, random_state=0)
    for given, ids in [(x, x.index), (x.to_numpy(), x.index), (shuffled, shuffled.index)]:
        assert [[set(ids[each]) for each in fold] for fold in folds.split(given)] == expected
    for train, evaluate in folds:
        latest = frame.iloc[x.index[train]].groupby("user_id")["timestamp"].max()
        assert (latest < frame.iloc[x.index[evaluate]].groupby("user_id")["timestamp"].min()).all()

    assert list(cross_val_score(tree(), x.to_numpy(), LabelEncoder().fit_transform(y), cv=folds)) == [1, 1, 1]
    for wrong in [
        snapshot.xy("test"),
        (x.to_numpy()[1:], y.to_numpy()[1:]),
        (shuffled, y),
        (shuffled.to_numpy(), LabelEncoder().fit_transform(y[shuffled.index])),
    ]:
        with pytest.raises(InputError, match="tuning"):
            cross_val_score(tree(), *wrong, cv=folds)


def test_a_search_is_known_to_have_trained_on_validation(snapshot):
    x, y = snapshot.xy("tuning")
    search = GridSearchCV(tree(), {"max_depth": [1, 3]}, cv=snapshot.cv(4), n_jobs=2)
    search.fit(x, y, sample_weight=snapshot.weights(y))
    assert search.best_params_ == {"max_depth": 3}
    with pytest.warns(ChronosplitWarning, match="refit_on_excluded"):
        result = snapshot.evaluate(search)
    with pytest.raises(InputError, match="refitted on the validation set"):
        snapshot.evaluate(search, split="validation")
    with pytest.raises(InputError, match="refitted on the validation set"):
        snapshot.calibrate(search)
    predictions = snapshot.predictions(search)
    assert list(predictions["row_id"]) == list(snapshot.row_ids("test"))
    with pytest.raises(InputError):
        snapshot.calibrate(predictions)
    with pytest.warns(ChronosplitWarning, match="training_assumed"):
        snapshot.predictions(search.best_estimator_)
    with pytest.raises(InputError, match=r"snapshot.predictions\(model\)"):
        chronosplit.drift(snapshot, model=search)

    Path("model.pickle").write_bytes(pickle.dumps(search))
    card = snapshot.record("model.pickle", out="card", evaluation=result)
    assert card["training"]["partitions"] == "train+validation"
    assert card["evaluation"]["overall"]["macroF1"] == result["overall"]["macroF1"]
    assert chronosplit.verify(card, "model.pickle")
    with pytest.warns(ChronosplitWarning, match="training_assumed"):
        snapshot.record("model.pickle", out="bare")


def test_a_calibration_applies_to_new_probabilities(frame, snapshot):
    x, y = snapshot.xy("train")
    # Counting one feature eight times makes naive Bayes too sure.
    repeat = make_column_transformer(*[(SimpleImputer(), ["heart_rate"])] * 8)
    model = make_pipeline(repeat, GaussianNB()).fit(x, y)
    calibration = pickle.loads(pickle.dumps(snapshot.calibrate(model)))
    before, after = (calibration[name]["overall"]["calibration"]["logLoss"] for name in ("before", "after"))
    assert after < 0.8 * before

    x, y = snapshot.xy("test")
    users, raw = frame["user_id"].iloc[x.index], model.predict_proba(x)
    calibrated = calibration.apply(raw, users)
    assert log_loss(y, calibrated) == pytest.approx(after)
    np.testing.assert_allclose(calibration.apply(raw[:, ::-1], users, classes=CLASSES[::-1]), calibrated[:, ::-1])

    table = pd.DataFrame(raw, columns=[f"p_{name}" for name in CLASSES], index=pd.Index(users))
    expected = pd.DataFrame(calibrated, columns=table.columns, index=table.index)
    pd.testing.assert_frame_equal(calibration.apply(table), expected)
    np.testing.assert_allclose(calibration.apply(raw[:1], users.iloc[0]), calibrated[:1])
    with pytest.raises(InputError, match=r"Give users, .* or global_only=True"):
        calibration.apply(raw)
    with pytest.raises(InputError, match="another order"):
        calibration.apply(table.set_axis(users.index), users[::-1])

    of_table = snapshot.calibrate(snapshot.predictions(model))
    np.testing.assert_allclose(chronosplit.calibrate_apply(table, of_table).load().iloc[:, 1:], calibrated)
    with pytest.raises(InputError, match="classes="):
        of_table.apply(raw, users)


def test_a_benchmark_has_scikit_learns_rows_and_ranks_models(frame):
    table = frame[["steps", "noise", "label"]]
    benchmark = chronosplit.benchmark_split(table, target="label", out="benchmark")
    train, test = train_test_split(table, test_size=0.2, random_state=42, stratify=table["label"])
    x, y = benchmark.xy("train")
    assert list(x.index) == list(train.index) and list(y) == list(train["label"])
    assert list(benchmark.load("test")["row_id"]) == list(test.index)
    ranking = benchmark.compare({"guess": tree().fit(x[["noise"]], y), "tree": tree().fit(x, y)})
    assert [model["name"] for model in ranking["models"]] == ["tree", "guess"]


def test_one_user_stands_for_a_list_of_them(frame):
    snapshot = chronosplit.split(frame, out="snapshot", holdout="u3", policy_version="1.1")
    assert set(frame["user_id"]) - set(snapshot.load("train")["user_id"]) == {"u3"}


def test_an_option_that_is_a_dict_says_so(frame):
    with pytest.raises(InputError, match='`ratios` takes a dict. Give {"train": ..., "validation": ..., "test"'):
        chronosplit.split(frame, out="snapshot", ratios=(70, 15, 15))
    with pytest.raises(InputError, match='`exclusion` takes a dict. Give {"scope"'):
        chronosplit.split(frame, out="snapshot", exclusion="all")
