/* Three queries over an array of records, each one loop. */
#include "../common.h"

enum { ORDERS = 20000 };

typedef struct {
    char *customer;
    long customer_length, region, quantity, price;
} Order;

static long revenue(const Order *orders, long region) {
    long total = 0;
    for (long i = 0; i < ORDERS; i++)
        if (orders[i].region == region) total += orders[i].quantity * orders[i].price;
    return total;
}

static long jumps(const Order *orders, long gap) {
    long count = 0;
    for (long i = 1; i < ORDERS; i++) count += orders[i].price - orders[i - 1].price > gap;
    return count;
}

static long bulk_score(const Order *orders, long least) {
    long total = 0;
    for (long i = 0; i < ORDERS; i++)
        if (orders[i].quantity >= least) total += i * orders[i].customer_length;
    return total;
}

int main(int argc, char **argv) {
    long rounds = size_argument(argc, argv), seed = 1, total = 0;
    Order *orders = mi_mallocn(ORDERS, sizeof *orders);
    for (long i = 0; i < ORDERS; i++) {
        char name[24] = "c";
        long length = append_number(name + 1, next_random(&seed) % 5003) - name;
        orders[i] = (Order){mi_strdup(name), length, seed % 7, seed % 19, seed % 997};
    }
    for (long round = 0; round < rounds; round++)
        total += revenue(orders, round % 7) + jumps(orders, round % 500) + bulk_score(orders, round % 19);
    printf("%ld\n", total);
}
