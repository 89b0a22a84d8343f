"""What each service can be asked and told, and the NATS rights that follow from that. None of it is public.

A subject keeps its spelling for good: operators copy the rights into their own NATS, and upgrade one replica at a time.
"""
