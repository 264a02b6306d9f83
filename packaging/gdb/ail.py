"""Shows the Strs, collections and data of a program that `ail aot -g -O0` built.

The program holds a description of each of its types, as JSON. A value is a few words, laid out as
runtime/layout.h, runtime/map_table.h and runtime/map_tree.h say.
"""

import json
import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import gdb  # type: ignore[import-not-found, import-untyped, unused-ignore]

Type = dict[str, Any]
Words = Sequence[int | None]  # None for a word that is gone

MEMBER_PREFIX = "ail_type_"
DEEPEST = 20
LAYOUT_ID, LENGTH, STR_BYTES, LIST_ELEMENTS = 4, 8, 16, 24
MAP_CAPACITY, MAP_END, MAP_ENTRIES_SIZE, MAP_ENTRIES = 8, 16, 40, 48
HASH_MARK = 1 << 31
TREE_ROOT, TREE_LAST_PAGE, TREE_BITS = MAP_ENTRIES, MAP_ENTRIES + 8, MAP_ENTRIES + 20
PAGE_BITS, FORK_BITS, NODE_CONTENT = 3, 4, 16
ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", "\0": "\\0", "\\": "\\\\"}


def read(address: int, width: int = 8) -> int:
    return int.from_bytes(gdb.selected_inferior().read_memory(address, width), "little", signed=width == 8)


def read_words(address: int, layout: Type) -> Words:
    return [read(address + offset, width) for offset, width in layout["words"]]


def escape(character: str) -> str:
    if "\udc80" <= character <= "\udcff":  # stands for a byte that is not UTF-8
        return f"\\x{ord(character) & 0xFF:02x}"
    return ESCAPES.get(character, character if character.isprintable() else f"\\u{{{ord(character):x}}}")


def quoted(text: str, quote: str) -> str:
    return quote + "".join(map(escape, text)).replace(quote, "\\" + quote) + quote


def table_entries(table: int, size: int) -> Iterator[int]:
    hashes, end = table + MAP_ENTRIES + read(table + MAP_ENTRIES_SIZE), read(table + MAP_END)
    entry = 0
    while entry < end:
        hash_or_gap = read(hashes + 4 * entry, 4)
        if hash_or_gap & HASH_MARK:
            yield table + MAP_ENTRIES + entry * size
        entry += 1 if hash_or_gap & HASH_MARK else max(hash_or_gap, 1)


def node_entries(node: int, bits: int, size: int) -> Iterator[int]:
    if node and bits == PAGE_BITS:
        entries = node + NODE_CONTENT + (4 << PAGE_BITS)
        yield from (entries + i * size for i in range(1 << PAGE_BITS) if read(node + NODE_CONTENT + 4 * i, 4))
    elif node:
        for way in range(1 << FORK_BITS):
            yield from node_entries(read(node + NODE_CONTENT + 8 * way), bits - FORK_BITS, size)


def map_entries(address: int, size: int) -> Iterator[int]:
    if read(address + MAP_CAPACITY) >= 0:
        yield from table_entries(address, size)
    else:
        yield from node_entries(read(address + TREE_ROOT), read(address + TREE_BITS, 4), size)
        yield from node_entries(read(address + TREE_LAST_PAGE), PAGE_BITS, size)


@cache
def source_types(_program: gdb.Objfile) -> list[Type]:
    types: list[Type] = json.loads(gdb.parse_and_eval("(char *) &ail_source_types").string("utf-8"))
    return types


class Writer:
    """Writes one value. All its parts together get gdb's `print elements`."""

    def __init__(self) -> None:
        self.types = source_types(PROGRAM)
        self.longest_str = self.elements_left = gdb.parameter("print elements") or 1 << 62

    def parts(self, holder: Type, words: Words, depth: int) -> list[str]:
        texts = []
        for number in holder["parts"]:
            count = self.types[number]["word_count"]
            texts.append(self.value(number, words[:count], depth + 1))
            words = words[count:]
        return texts

    def elements(self, collection: Type, addresses: Iterable[int], depth: int) -> str:
        texts = []
        for address in addresses:
            if self.elements_left <= 0:
                texts.append("...")
                break
            self.elements_left -= 1
            texts.append(": ".join(self.parts(collection, read_words(address, collection), depth)))
        return ", ".join(texts)

    def constructed(self, ctor: Type, words: Words, depth: int) -> str:
        if self.elements_left <= 0:
            return "..."
        self.elements_left -= 1
        texts = zip(ctor["names"], self.parts(ctor, words, depth), strict=True)
        fields = ", ".join(f"{name} = {text}" if name else text for name, text in texts)
        return f"{ctor['name']}({fields})" if fields else str(ctor["name"])

    def text(self, address: int) -> str:
        length = read(address + LENGTH)
        shown = min(length, self.longest_str)
        content = bytes(gdb.selected_inferior().read_memory(address + STR_BYTES, shown)) if shown else b""
        return quoted(content.decode(errors="surrogateescape"), '"') + ("..." if shown < length else "")

    def one_word(self, described: Type, word: int, depth: int) -> str:
        match described["kind"]:
            case "Int":
                return str(word)
            case "Float":
                return repr(struct.unpack("<d", struct.pack("<q", word))[0])
            case "Bool":
                return "true" if word else "false"
            case "Char":
                return quoted(chr(word), "'")
            case "Str":
                return self.text(word)
            case "List":
                addresses = (word + LIST_ELEMENTS + i * described["size"] for i in range(read(word + LENGTH)))
                return f"[{self.elements(described, addresses, depth)}]"
            case "Map" | "Set":
                return f"{{{self.elements(described, map_entries(word, described['size']), depth)}}}"
            case "Ref":
                return f"Ref({self.elements(described, [word], depth)})"
            case "boxed":
                key = read(word + LAYOUT_ID, 4) if word > 0 else word
                ctor = next(ctor for ctor in described["ctors"] if ctor["key"] == key)
                return self.constructed(ctor, read_words(word, ctor), depth)
        return f"<{described['name']}>"

    def value(self, number: int, words: Words, depth: int) -> str:
        described = self.types[number]
        if depth > DEEPEST:
            return "..."
        if described["kind"] == "Unit":
            return "unit"
        is_record = described["kind"] == "inline" and len(described["ctors"]) == 1
        first = 0 if is_record else words[0]
        if first is None:
            return "<optimized out>"
        if described["kind"] == "inline":
            ctor = described["ctors"][first]
            return self.constructed(ctor, [words[position] for position in ctor["words"]], depth)
        # A part that is being updated in place has been moved out of its holder.
        is_moved = first == 0 and described["kind"] in ("Str", "List", "Map", "Set", "Ref")
        return "<moved>" if is_moved else self.one_word(described, first, depth)


class Printer:
    def __init__(self, number: int, words: gdb.Value) -> None:
        self.number, self.words = number, words

    def to_string(self) -> str:
        words = [self.words[i] for i in range(self.words.type.sizeof // 8)]
        return Writer().value(self.number, [None if word.is_optimized_out else int(word) for word in words], 0)


def find_printer(value: gdb.Value) -> Printer | None:
    fields = value.type.fields() if value.type.code == gdb.TYPE_CODE_STRUCT else []
    name = (fields[0].name or "") if fields else ""
    return Printer(int(name.removeprefix(MEMBER_PREFIX)), value[name]) if name.startswith(MEMBER_PREFIX) else None


# There is no current file when this is loaded with `source`.
PROGRAM = gdb.current_objfile() or gdb.objfiles()[0]
PROGRAM.pretty_printers.append(find_printer)
