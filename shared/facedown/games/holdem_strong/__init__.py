"""Hold'em's strong bot. It reads each rival's range from the betting, and takes the action that is worth the most.

A holding is two hole cards, and a range gives a weight to each of the 1,326 holdings. Each module uses only those
before it: `holdings`, `equity`, `betting`, `habits`, `ranges`, `values`, `decision`.
"""
