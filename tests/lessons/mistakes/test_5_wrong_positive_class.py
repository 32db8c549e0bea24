import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, recall_score
from sklearn.model_selection import FixedThresholdClassifier

import classify_edu as ce


def test_the_prose_matches_the_results(page):
    careless, careful = (
        confusion_matrix(page.truth, answers)
        for answers in (page.careless, page.careful)
    )
    cancers = page.recalls["recall of malignant"]
    benign = page.recalls["recall of benign"]
    split = X_train, X_test, y_train, _ = ce.stratified_split(page.X, page.y)
    scores = ce.out_of_fold_scores(LogisticRegression(), X_train, y_train)
    choice = ce.pick_threshold(ce.threshold_table(y_train, scores), min_recall=0.97)
    model = FixedThresholdClassifier(
        LogisticRegression(), threshold=choice["threshold"]
    )
    assert np.array_equal(model.fit(X_train, y_train).predict(X_test), page.careless)
    with page.claims(given="0 1 97%") as claims:
        claims.holds(
            "close to the clinic's aim", recall_score(page.truth, page.careless) > 0.93
        )
        claims.holds("detector of *benign*", "1 is benign" in page.printed)
        claims.holds("many malignant ones benign", careless[0, 1] >= 10)
        claims.holds("misses hardly any", careful[0, 1] <= 2)
        claims.holds("many more false alarms", careful[1, 0] > 3 * careless[1, 0])
        claims.says("over {} splits", len(page.rows) // 2)
        claims.holds("about a quarter", 0.22 < 1 - cancers["benign"] < 0.28)
        claims.says("repaired one about {:.0%}", 1 - cancers["malignant"])
        claims.holds("about half of the benign", 0.45 < benign["malignant"] < 0.55)
        claims.holds("no complaint", ce.diagnose(model, *split).ok)


def test_words_for_labels_force_the_choice(page):
    words = page.tumours.target_names[page.truth]
    with pytest.raises(ValueError, match="pos_label"):
        recall_score(words, words)
    with pytest.raises(ValueError, match="pos_label"):
        ce.threshold_table(words, np.linspace(0, 1, len(words)))
