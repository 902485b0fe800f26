"""Making attacks (04 to 06). `numbers` and `defences` hold the maths that play and the odds share."""
