#include "tests/optimiser/optimised.h"

int main(void) {
    return test_graph() + test_prune() + test_simplify() + test_inline() + test_loops() + test_versions() +
           test_onto() + test_schedule() + test_programs() + test_growth();
}
