"""A quick, seeded share of the fuzzing in benchmarks/fuzz."""

import random

import grpc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzz.mutation import HOSTILE, as_bytes, mutated
from benchmarks.fuzz.oracle import Hang, refused_at_worst
from benchmarks.fuzz.parsers import PARSERS
from benchmarks.fuzz.rpcs import ROLES, RPCS, Target
from civlog.domain.errors import CivlogError, InvalidInput, Unavailable
from civlog.service.application.routes import ROUTES
from civlog.service.handlers.comments import add_note
from civlog.service.wire.methods import METHODS

generators = st.randoms(use_true_random=True)
texts = st.text(st.characters(exclude_categories=()), max_size=20)


@pytest.mark.parametrize("name", PARSERS)
def test_a_parser_reads_or_refuses(name):
    samples, read = PARSERS[name]

    @settings(max_examples=4 if name == "sheet" else 50)
    @given(generators, texts)
    def check(generator, text):
        edited = mutated(generator.choice(samples()), generator, (*HOSTILE, *[text] * 10))
        with refused_at_worst():
            read(as_bytes(edited))

    check()


@pytest.mark.both_databases
def test_every_rpc_answers_or_refuses_and_writes_all_or_nothing(location):
    with Target(location) as target:
        # The store lasts from one example to the next, so a fault can't be shrunk.
        @settings(max_examples=2, phases=["generate"])
        @given(generators, texts)
        def check(generator, text):
            for rpc in RPCS:
                for role in ROLES:
                    target.send(rpc, role, generator, text)

        check()
        target.check_store()
    assert sum(outcome == "OK" for _, outcome in target.outcomes) > len(RPCS) / 2


@pytest.mark.parametrize("data", [b"\xff" * 11, b"\x7b" * 50_000, b"\x0a\x03\xed\xa0\x80"])
def test_bytes_that_are_no_message_are_refused(server, data):
    """An endless number, deeply nested groups, and a lone surrogate."""
    for method in METHODS.values():
        first = method.request.DESCRIPTOR.fields_by_number.get(1)
        if data.startswith(b"\x0a") and not (first and first.type == first.TYPE_STRING):
            continue
        with pytest.raises(grpc.RpcError) as caught:
            next(server.channel.unary_stream(method.path)(data, timeout=60))
        assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT


@pytest.mark.parametrize(
    "fault", [KeyError(), CivlogError(), Unavailable(), InvalidInput("\ud800")]
)
def test_a_crash_is_noticed(fault):
    with pytest.raises((KeyError, AssertionError, UnicodeError)), refused_at_worst():
        raise fault


def test_a_hang_is_noticed():
    with pytest.raises(Hang), refused_at_worst(0.01):
        any(number < 0 for number in range(10**9))


def test_a_partial_write_is_noticed(location, monkeypatch):
    def careless(caller, request):
        add_note(caller, request)
        caller.uow.store.save(caller.uow.take_write())
        raise InvalidInput("too late")

    monkeypatch.setattr(ROUTES["AddNote"], "handler", careless)
    with Target(location) as target, pytest.raises(AssertionError, match="yet it stored"):
        [target.send("AddNote", "operator", random.Random(seed)) for seed in range(30)]
