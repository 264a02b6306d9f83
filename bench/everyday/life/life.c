#include "../../workloads/common.h"

static long **new_board(long size) {
    long **board = malloc(size * sizeof *board);
    for (long y = 0; y < size; y++) board[y] = calloc(size, sizeof **board);
    return board;
}

static long **advance(long **board, long size) {
    long **result = new_board(size);
    for (long y = 1; y < size - 1; y++) {
        for (long x = 1; x < size - 1; x++) {
            long around = 0;
            for (long dy = -1; dy < 2; dy++)
                for (long dx = -1; dx < 2; dx++) around += board[y + dy][x + dx];
            result[y][x] = around == 4 ? board[y][x] : around == 3;
        }
    }
    for (long y = 0; y < size; y++) free(board[y]);
    free(board);
    return result;
}

int main(int argc, char **argv) {
    long seed = 1, total = 0, **board = new_board(130);
    for (long y = 1; y < 129; y++)
        for (long x = 1; x < 129; x++) board[y][x] = next_random(&seed) % 2;
    for (long r = 0, n = size_argument(argc, argv); r < n; r++) {
        board = advance(board, 130);
        for (long y = 0; y < 130; y++)
            for (long x = 0; x < 130; x++) total += board[y][x];
    }
    printf("%ld\n", total);
}
