import threading

from scoring import precedence
from scoring.precedence import Precedence


def test_others_wait_until_the_urgent_essay_is_done(monkeypatch):
    monkeypatch.setattr(precedence, "_LONGEST_WAIT", 60)
    order = Precedence()
    other = threading.Thread(target=order.give_way)
    with order.taken():
        order.give_way()  # never to itself
        other.start()
        other.join(0.1)
        assert other.is_alive()
    other.join(30)
    assert not other.is_alive()


def test_nobody_waits_for_ever(monkeypatch):
    monkeypatch.setattr(precedence, "_LONGEST_WAIT", 0.01)
    order = Precedence()
    other = threading.Thread(target=order.give_way)
    with order.taken():
        other.start()
        other.join(30)
        assert not other.is_alive()
