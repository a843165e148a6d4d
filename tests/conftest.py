import pytest
from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run on a busy machine finds what any other run finds.
settings.register_profile(
    "joodi", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("joodi")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """No café that a test starts may touch the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield
