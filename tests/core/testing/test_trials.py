from dataclasses import replace

from support.careless import CHAIN

from halfseen.testing._trials import fingerprint


def test_a_fingerprint_sees_every_field_but_the_diagnostics():
    assert fingerprint(replace(CHAIN, diagnostics={"steps": 3})) == fingerprint(CHAIN)
    assert fingerprint(replace(CHAIN, sizes=CHAIN.sizes - 1)) != fingerprint(CHAIN)
