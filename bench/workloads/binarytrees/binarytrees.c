/* Binary trees, each node allocated and freed on its own. */
#include "../common.h"

typedef struct Node {
    struct Node *left, *right;
} Node;

static Node *build(long depth, long salt) {
    if (depth == 0 && salt < 0) return NULL;
    Node *node = mi_malloc_small(sizeof *node);
    *node = depth == 0 ? (Node){0} : (Node){build(depth - 1, salt), build(depth - 1, salt + 1)};
    return node;
}

static long count_and_free(Node *node) {
    if (!node) return 0;
    long count = 1 + count_and_free(node->left) + count_and_free(node->right);
    mi_free(node);
    return count;
}

int main(int argc, char **argv) {
    long deepest = size_argument(argc, argv);
    printf("stretch %ld\n", count_and_free(build(deepest + 1, 0)));
    Node *kept = build(deepest, 0);
    for (long depth = 4; depth <= deepest; depth += 2) {
        long trees = 1L << (deepest - depth + 4);
        long total = 0;
        for (long i = 0; i < trees; i++) total += count_and_free(build(depth, i));
        printf("%ld of depth %ld %ld\n", trees, depth, total);
    }
    printf("kept %ld\n", count_and_free(kept));
}
