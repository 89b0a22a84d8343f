"""What all five services need: NATS, its streams and buckets, settings and logging."""
