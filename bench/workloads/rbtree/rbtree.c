/* Okasaki's insertion, with the rotations done in place. */
#include "../common.h"

typedef struct Node {
    struct Node *left, *right;
    long key, value;
    bool red;
} Node;

static bool is_red(const Node *node) {
    return node && node->red;
}

/* Makes `middle` the red parent of the black `low` and `high`, which take over its children. */
static Node *lift(Node *low, Node *middle, Node *high) {
    middle->left = low;
    middle->right = high;
    low->red = high->red = false;
    middle->red = true;
    return middle;
}

static Node *balance_left(Node *node) {
    Node *child = node->left;
    if (node->red || !child->red) return node;
    if (is_red(child->left)) {
        node->left = child->right;
        return lift(child->left, child, node);
    }
    Node *inner = child->right;
    if (!is_red(inner)) return node;
    child->right = inner->left;
    node->left = inner->right;
    return lift(child, inner, node);
}

static Node *balance_right(Node *node) {
    Node *child = node->right;
    if (node->red || !child->red) return node;
    Node *inner = child->left;
    if (is_red(inner)) {
        node->right = inner->left;
        child->left = inner->right;
        return lift(node, inner, child);
    }
    if (!is_red(child->right)) return node;
    node->right = inner;
    return lift(node, child, child->right);
}

static Node *descend(Node *node, long key, long value) {
    if (!node) {
        node = mi_malloc_small(sizeof *node);
        *node = (Node){.key = key, .value = value, .red = true};
        return node;
    }
    if (key < node->key) {
        node->left = descend(node->left, key, value);
        return balance_left(node);
    }
    if (key > node->key) {
        node->right = descend(node->right, key, value);
        return balance_right(node);
    }
    node->value = value;
    return node;
}

static long weigh_and_free(Node *node, long depth) {
    if (!node) return 0;
    long total = weigh_and_free(node->left, depth + 1) + node->value * depth;
    total += weigh_and_free(node->right, depth + 1);
    mi_free(node);
    return total;
}

int main(int argc, char **argv) {
    long seed = 1;
    for (long rounds = size_argument(argc, argv); rounds > 0; rounds--) {
        Node *tree = NULL;
        for (long i = 0; i < 50000; i++) {
            tree = descend(tree, next_random(&seed) % 1000000, i);
            tree->red = false;
        }
        printf("%ld\n", weigh_and_free(tree, 1));
    }
}
