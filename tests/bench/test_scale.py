from tests.bench.scale import campaigns, cases


def test_every_action_is_in_the_benchmark(db):
    assert cases.unmeasured(cases.allowed(campaigns.seed(campaigns.SMALL))) == []
