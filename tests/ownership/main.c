#include "tests/ownership/passes.h"

int main(void) {
    return test_id_set() + test_cons() + test_reuse() + test_modes() + test_linger() + test_count() +
           test_cleanup() + test_unpack();
}
