# CGAL, as the oracle of tests/peers/visibility.c and a peer in the geometry benchmark.

CGAL_PEER = $(BUILD)/obj/tests/peers/cgal.o
CGAL_PROGRAMS = $(BUILD)/bench/geometry $(BUILD)/peers/visibility

$(CGAL_PEER): tests/peers/cgal.cpp tests/peers/cgal.h
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O2 -DNDEBUG -frounding-math -Itests -c -o $@ $<

$(CGAL_PROGRAMS): EXTRA_LIBS += -lstdc++ -lmpfr -lgmp
$(CGAL_PROGRAMS): $(CGAL_PEER) $(BUILD)/obj/tests/peers/walls.o

$(BUILD)/peers/visibility: $(BUILD)/obj/tests/peers/visibility.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

SLOW_TESTS += $(BUILD)/peers/visibility
