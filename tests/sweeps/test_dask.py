import joblib
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

distributed = pytest.importorskip("distributed", reason="needs the dask group")

X, y = ce.make_islands(120)
TREE, KNN = DecisionTreeClassifier(random_state=0), KNeighborsClassifier()


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            processes=False,
            # By default Dask listens on every interface, and takes port 8787.
            host="127.0.0.1",
            protocol="tcp://",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize(
    "work",
    [
        lambda **jobs: ce.sweep(
            TREE, X, y, param_name="max_depth", param_range=[1, 4], **jobs
        ),
        lambda **jobs: ce.sweep(
            KNN, X, y, param_name="n_neighbors", param_range=[1, 4], **jobs
        ),
        lambda **jobs: ce.compare_models({"tree": TREE, "knn": KNN}, X, y, **jobs),
    ],
    ids=["plain sweep", "fast sweep", "comparison"],
)
def test_the_cluster_does_the_work_and_gives_the_same_table(client, work):
    (worker,) = client.cluster.workers.values()
    n_tasks_before = worker.state.executed_count
    with joblib.parallel_config(backend="dask"):
        table = work(n_jobs=-1)
    assert worker.state.executed_count > n_tasks_before
    pd.testing.assert_frame_equal(table, work())
