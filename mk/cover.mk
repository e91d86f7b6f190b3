# GLPK is the oracle for the set cover solver, in tests only.
$(BUILD)/tests/setcover $(BUILD)/tests/cover: EXTRA_LIBS = -lglpk
