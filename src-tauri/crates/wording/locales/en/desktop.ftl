# The desktop shell's own words, and the fleet's preset.
