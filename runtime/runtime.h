/* The whole runtime: a function rt_NAME for each row of primitives.def, and what the engines need besides. */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include "runtime/calls.h"
#include "runtime/foreign.h"
#include "runtime/format.h"
#include "runtime/frame.h"
#include "runtime/handle.h"
#include "runtime/hash.h"
#include "runtime/in_c.h"
#include "runtime/input.h"
#include "runtime/list.h"
#include "runtime/map.h"
#include "runtime/number.h"
#include "runtime/object.h"
#include "runtime/output.h"
#include "runtime/panic.h"
#include "runtime/parse.h"
#include "runtime/process.h"
#include "runtime/resource.h"
#include "runtime/slots.h"
#include "runtime/str.h"
#include "runtime/system.h"
#include "runtime/text.h"
#include "runtime/unchecked.h"
#include "runtime/utf8.h"

#endif
