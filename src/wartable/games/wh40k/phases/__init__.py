"""The five phases of a turn. A step function returns True while its stage has more to do."""
