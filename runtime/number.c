#include "runtime/number.h"

#include <math.h>

double rt_exp(double x) {
    return exp(x);
}

double rt_log(double x) {
    return log(x);
}

double rt_sin(double x) {
    return sin(x);
}

double rt_cos(double x) {
    return cos(x);
}

double rt_tan(double x) {
    return tan(x);
}

double rt_atan2(double y, double x) {
    return atan2(y, x);
}

double rt_pow(double x, double y) {
    return pow(x, y);
}
