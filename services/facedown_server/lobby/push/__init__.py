"""Web Push: the devices' subscriptions, the wording of each push, and the outbox from which pushes are sent."""
