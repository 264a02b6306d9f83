#include "interp/image.h"

#include "runtime/panic.h"
#include "runtime/stack.h"

#include <sys/mman.h>

typedef struct {
    char *start;
    size_t size;
} Mapping;

static void describe_to_runtime(Arena *arena, const MirProgram *program) {
    RtLayout *layouts = NEW_ARRAY(arena, RtLayout, program->layouts.count);
    EACH (i, program->layouts) layouts[i] = mir_runtime_layout(program->layouts.items[i]);
    RtSite *sites = NEW_ARRAY(arena, RtSite, program->sites.count);
    EACH (i, program->sites) sites[i] = program->sites.items[i]->position;
    rt_options.layouts = layouts;
    rt_options.sites = sites;
}

static Word *build_statics(Arena *arena, MirValues statics) {
    Word *built = NEW_ARRAY(arena, Word, statics.count);
    EACH (i, statics) {
        const MirValue *object = statics.items[i];
        size_t size = 0;
        char *bytes = mir_static_image(arena, object, &size);
        built[i].pointer = bytes;
        if (object->kind == MIR_TEXT) continue;
        EACH (j, object->fields) {
            const MirValue *field = object->fields.items[j];
            if (field->kind != MIR_WORD)
                word_store(bytes + mir_static_field(object, j).offset, sizeof(Word), built[field->id]);
        }
    }
    return built;
}

Image *image_load(Arena *arena, const MirProgram *program) {
    describe_to_runtime(arena, program);
    Image *image = NEW(arena, Image);
    *image = (Image){.program = program,
                     .arena = arena,
                     .statics = build_statics(arena, program->statics),
                     .callers = callers_new(arena, program),
                     .globals = NEW_ARRAY(arena, Word, program->globals.count)};
    return image;
}

static void unmap(void *mapping) {
    munmap(((Mapping *)mapping)->start, ((Mapping *)mapping)->size);
}

char *image_map_stack(const Image *image, size_t spare, size_t *size) {
    *size = rt_stack_allowance(*size) + spare;
    char *stack =
        mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED) rt_out_of_memory();
    arena_adopt(image->arena, arena_copy(image->arena, &(Mapping){stack, *size}, sizeof(Mapping)), unmap);
    return stack;
}

void image_raise(Image *image, const MirInstr *primitive, int64_t fault, const Word *args) {
    uint32_t site = primitive->site ? primitive->site->id : 0;
    rt_raise(fault, site, args[0].integer, args[1].integer, args[2].integer);
    chain_start(&image->panic, primitive);
}
