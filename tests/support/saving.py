"""The ordinary ways in which people save or type the same comma-separated text."""

SAVED_WAYS = {
    "clean": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "Windows code page": lambda text: f"Année – salle B\n{text}".encode("cp1252"),
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "Excel's note": lambda text: f"sep=;\n{text.replace(',', ';')}".encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "capitals": lambda text: text.upper().encode(),
    "small letters": lambda text: text.lower().encode(),
    "stray spaces": lambda text: text.replace(",", " ,\xa0").replace("\n", " \n ").encode(),
    "a title and empty rows": lambda text: ("Our class\n\n" + text.replace("\n", "\n\n")).encode(),
    "empty cells": lambda text: (",,\n" + text.replace("\n", ",,\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}
