#include "tests/verifier/texts.h"

int main(void) {
    return test_form() + test_edits() + test_ownership() + test_text() + test_dominators() + test_large() +
           test_commands() + test_phases() + test_corpus() + test_snapshots();
}
