from tests.cluster.trials import run_through_faults
from tests.server.site import item_records


def test_a_killed_worker_and_a_restarted_redis_change_nothing(tmp_path):
    clustered, local, asked_again = run_through_faults(tmp_path, 300)
    assert clustered == local == item_records(1, 300)
    assert asked_again >= 4, "the killed worker's pages went to another"
