import pytest
from sklearn.base import clone
from sklearn.tree import export_text


def test_the_table_and_its_pure_groups(page):
    counts = {"mammals": 5, "reptiles": 3, "fishes": 3, "amphibians": 2, "birds": 2}
    assert page.kinds.value_counts().to_dict() == counts
    assert page.two_traits.to_numpy().tolist() == [[0, 7], [0, 1], [0, 2], [5, 0]]
    assert str(page.two_traits) in page.printed


def test_both_criteria_ask_about_birth_and_then_warm_blood(page):
    for tree, impurity in [(page.tree, 0.4444), (page.entropy_tree, 0.9183)]:
        asked = page.X_train.columns[tree.tree_.feature[tree.tree_.feature >= 0]]
        assert list(asked) == ["Gives Birth", "Warm-blooded"]
        assert (tree.get_depth(), tree.get_n_leaves()) == (2, 3)
        assert tree.tree_.impurity[0] == pytest.approx(impurity, abs=1e-4)
        assert f"of all the animals: {impurity}" in page.printed


def test_only_the_dolphin_is_called_a_mammal(page):
    assert list(page.verdicts.query("predicted == 'mammals'").index) == ["dolphin"]
    assert "Test accuracy: 75%" in page.printed


def test_the_prose_matches_the_results(page):
    X, y, tree = page.X_train, page.y_train, page.tree
    mammal, legs = y == "mammals", X["Has Legs"]
    sizes = tree.tree_.n_node_samples
    accuracy = tree.score(page.X_test, page.y_test)
    wrong = page.verdicts.query("truth != predicted").index
    deeper = clone(tree).set_params(max_depth=None).fit(X, y)
    with page.claims(given="0 1 2 0.5") as claims:
        claims.holds("Fifteen animals", len(X) == 15)
        claims.holds("The bat has five", X.loc["bat"].sum() == 5)
        claims.holds(
            "the two birds are warm-blooded",
            list(page.kinds[~mammal & (X["Warm-blooded"] == 1)]) == ["birds"] * 2,
        )
        claims.holds(
            "the leopard shark gives birth",
            list(X.index[~mammal & (X["Gives Birth"] == 1)]) == ["leopard shark"],
        )
        claims.holds("two counts is zero", (page.two_traits.min(axis=1) == 0).all())
        claims.says("has {} mammals and {} others", mammal.sum(), (~mammal).sum())
        claims.says("the impurity is {:.2f}", page.gini(list(page.kinds)))
        claims.says("from {:.3f} to {:.3f}", page.gini_all, page.gini_after)
        claims.says("It leaves {:.3f}", page.gini_aquatic)
        claims.holds(
            "it helps a little, but far less",
            2 * page.gini_after < page.gini_aquatic < page.gini_all,
        )
        claims.holds("parts are still mixed", min(page.gini_dry, page.gini_wet) > 0)
        claims.holds("Two questions were enough", tree.score(X, y) == 1)
        claims.holds("five boxes", len(sizes) == 5)
        claims.says("sends {} non-mammals", sizes[1])
        claims.says("The other {} animals", sizes[2])
        claims.says("parts {} non-mammal from {} mammals", *sizes[3:])
        claims.holds(
            "You worked out the top three impurities",
            tree.tree_.impurity[:3]
            == pytest.approx([page.gini_all, page.gini_no, page.gini_yes]),
        )
        claims.says(
            "{} of the {} mammals have legs, and {} of the {} others",
            *(legs[mammal].sum(), mammal.sum(), legs[~mammal].sum(), (~mammal).sum()),
        )
        claims.holds(
            "It is the same tree", export_text(tree) == export_text(page.entropy_tree)
        )
        claims.says("is {:.0%}. It fails", accuracy)
        claims.holds("fails on the platypus", list(wrong) == ["platypus"])
        claims.holds("table gives birth", X["Gives Birth"][mammal].all())
        claims.says("much of the {:.0%}", accuracy)
        claims.says("by {:.0f} percentage points", 100 / len(page.X_test))
        claims.holds("stop in the same place", export_text(deeper) == export_text(tree))
