import os

# Before anything is imported: compiled code then checks every index. Commands run by the tests inherit it.
os.environ["BALLOON_CHECK_BOUNDS"] = "1"
os.environ["LC_ALL"] = "C.UTF-8"

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
