from typing import Annotated

import numpy as np
import pytest

from asobiba.core.jit import uncached
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.bots.network import WIDTH, Feature, Units, absorb, output


class Inputs(Struct):
    values: Annotated[Array[Feature], 11]


class Network(Struct):
    inputs: Annotated[Array[Units], 11]
    output: Units


def run(network, inputs):
    hidden = Units()
    absorb(hidden, network.inputs, inputs)
    return output(hidden, network.output)


def test_compiled_and_plain_networks_agree_to_the_bit_and_with_the_algebra():
    rng, compiled = np.random.default_rng(0), uncached(run)
    for share in (0, 0.3, 0.7, 1):
        rows = rng.normal(size=(12, WIDTH)).astype(np.float32)
        values = (rng.normal(size=11) * (rng.random(11) < share)).astype(np.float32)
        network, inputs = Network.from_buffer_copy(rows), Inputs.from_buffer_copy(values)
        expected = np.maximum(values @ rows[:-1], 0) @ rows[-1]
        assert compiled(network, inputs) == run(network, inputs)
        assert run(network, inputs) == pytest.approx(expected, abs=1e-4)
