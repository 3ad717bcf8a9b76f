"""What the referee adds to a game unasked: downtime, time-outs, passes, bots and seals."""
