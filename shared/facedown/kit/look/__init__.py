"""How an author wants a game drawn and worded: the `Look`, its pictures, its checks, and the guide that a seat gets."""
