"""One NATS subscription for each subject, however many sockets follow it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from facedown_server.bus.connection import Bus

Listener = Callable[[Msg], None]


class Fanout:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._listeners: dict[str, set[Listener]] = {}
        self._subscriptions: dict[str, Subscription] = {}

    async def add(self, subject: str, listener: Listener) -> None:
        if subject in self._listeners:
            self._listeners[subject].add(listener)
            return
        listeners = self._listeners[subject] = {listener}
        subscription = await self._bus.listen(subject, partial(_deliver, listeners))
        # The last listener may have been removed while we were subscribing.
        if self._listeners.get(subject) is listeners:
            self._subscriptions[subject] = subscription
        else:
            await _unsubscribe(subscription)

    def remove(self, subject: str, listener: Listener) -> None:
        self._listeners[subject].discard(listener)
        if not self._listeners[subject]:
            del self._listeners[subject]
            if subscription := self._subscriptions.pop(subject, None):
                self._bus.spawn(_unsubscribe(subscription))


def _deliver(listeners: set[Listener], message: Msg) -> None:
    for listener in tuple(listeners):
        listener(message)


async def _unsubscribe(subscription: Subscription) -> None:
    with suppress(nats.errors.Error):
        await subscription.unsubscribe()
