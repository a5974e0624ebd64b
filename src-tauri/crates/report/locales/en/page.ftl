# A whole page, and the HAR files that hold one.
