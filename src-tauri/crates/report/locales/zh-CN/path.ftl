# Where on the way the trouble is.
