#include "../../workloads/common.h"

typedef struct {
    enum { PUSH, LOAD, STORE, ADD, MUL, AND, LESS, JUMP, JUMP_IF_ZERO, HALT } kind;
    long operand;
} Op;

static long run(const Op *code) {
    long stack[256], slots[8] = {0}, *top = stack;
    for (const Op *pc = code;;) {
        Op op = *pc++;
        switch (op.kind) {
        case PUSH: *++top = op.operand; break;
        case LOAD: *++top = slots[op.operand]; break;
        case STORE: slots[op.operand] = *top--; break;
        case ADD: top--, top[0] += top[1]; break;
        case MUL: top--, top[0] *= top[1]; break;
        case AND: top--, top[0] &= top[1]; break;
        case LESS: top--, top[0] = top[0] < top[1]; break;
        case JUMP: pc = code + op.operand; break;
        case JUMP_IF_ZERO:
            if (!*top--) pc = code + op.operand;
            break;
        case HALT: return *top;
        }
    }
}

int main(int argc, char **argv) {
    long n = size_argument(argc, argv);
    Op code[] = {{LOAD, 0}, {PUSH, n}, {LESS}, {JUMP_IF_ZERO, 17}, {LOAD, 1}, {PUSH, 31},
                 {MUL},     {LOAD, 0}, {ADD},  {PUSH, 0xffffff},   {AND},     {STORE, 1},
                 {LOAD, 0}, {PUSH, 1}, {ADD},  {STORE, 0},         {JUMP, 0}, {LOAD, 1},
                 {HALT}};
    printf("%ld\n", run(code));
}
