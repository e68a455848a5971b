import random

from tests.fuzz.files import damaged, outcome, samples


def test_a_damaged_file_is_read_or_refused_and_never_crashes(tmp_path):
    rng, path = random.Random(0), tmp_path / "export"
    outcomes = set()
    for parts in samples() * 25:
        path.write_bytes(damaged(parts, rng))
        outcomes.add(outcome(path))
    assert outcomes == {"read", "refused"}
