from hypothesis import HealthCheck, settings

# A busy machine must not fail a test, and every run tries the same cases.
settings.register_profile(
    "repeatable", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")
