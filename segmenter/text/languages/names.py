"""The languages of ISO 639-1, and the ways that callers write their codes."""

import re

from segmenter.errors import InputError, Location

# No language was recognised.
UNDETERMINED = "und"

_NAMES = """
aa Afar, ab Abkhaz, af Afrikaans, ak Akan, am Amharic, an Aragonese, ar Arabic, as Assamese, av Avar, ay Aymara,
az Azerbaijani, ba Bashkir, be Belarusian, bg Bulgarian, bi Bislama, bm Bambara, bn Bengali, bo Tibetan, br Breton,
bs Bosnian, ca Catalan, ce Chechen, ch Chamorro, co Corsican, cr Cree, cs Czech, cv Chuvash, cy Welsh, da Danish,
de German, dv Dhivehi, dz Dzongkha, ee Ewe, el Greek, en English, eo Esperanto, es Spanish, et Estonian, eu Basque,
fa Persian, ff Fula, fi Finnish, fj Fijian, fo Faroese, fr French, fy Frisian, ga Irish, gd Gaelic, gl Galician,
gn Guarani, gu Gujarati, gv Manx, ha Hausa, he Hebrew, hi Hindi, hr Croatian, ht Haitian, hu Hungarian, hy Armenian,
hz Herero, id Indonesian, ig Igbo, ii Nuosu, ik Inupiaq, is Icelandic, it Italian, iu Inuktitut, ja Japanese,
jv Javanese, ka Georgian, kg Kongo, ki Kikuyu, kj Kwanyama, kk Kazakh, kl Greenlandic, km Khmer, kn Kannada,
ko Korean, kr Kanuri, ks Kashmiri, ku Kurdish, kv Komi, kw Cornish, ky Kyrgyz, la Latin, lb Luxembourgish, lg Ganda,
li Limburgish, ln Lingala, lo Lao, lt Lithuanian, lu Luba, lv Latvian, mg Malagasy, mh Marshallese, mi Maori,
mk Macedonian, ml Malayalam, mn Mongolian, mr Marathi, ms Malay, mt Maltese, my Burmese, na Nauruan, nd Ndebele,
ne Nepali, ng Ndonga, nl Dutch, no Norwegian, nv Navajo, ny Chichewa, oc Occitan, oj Ojibwe, om Oromo, or Odia,
os Ossetian, pa Punjabi, pl Polish, ps Pashto, pt Portuguese, qu Quechua, rm Romansh, rn Rundi, ro Romanian,
ru Russian, rw Kinyarwanda, sa Sanskrit, sc Sardinian, sd Sindhi, se Sami, sg Sango, si Sinhala, sk Slovak,
sl Slovene, sm Samoan, sn Shona, so Somali, sq Albanian, sr Serbian, ss Swazi, st Sesotho, su Sundanese, sv Swedish,
sw Swahili, ta Tamil, te Telugu, tg Tajik, th Thai, ti Tigrinya, tk Turkmen, tl Tagalog, tn Tswana, to Tongan,
tr Turkish, ts Tsonga, tt Tatar, tw Twi, ty Tahitian, ug Uyghur, uk Ukrainian, ur Urdu, uz Uzbek, ve Venda,
vi Vietnamese, wa Walloon, wo Wolof, xh Xhosa, yi Yiddish, yo Yoruba, za Zhuang, zh Chinese, zu Zulu
"""
NAMES = {entry.split()[0]: entry.split()[1] for entry in _NAMES.split(",")}
# What speech recognisers call a variety, or still call a renamed language.
ALIASES = {
    **dict.fromkeys(("cmn", "yue", "wuu"), "zh"),
    **dict.fromkeys(("ary", "arz"), "ar"),
    **dict.fromkeys(("nb", "nn"), "no"),
    **{"fil": "tl", "in": "id", "iw": "he", "jw": "jv"},
}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8}){0,3}")


def code_of(tag: str, place: Location = ("options", "language")) -> str:
    """The language of a tag, without its script or region. Raises `InputError`.

    >>> code_of("pt-BR"), code_of("DE"), code_of("cmn-Hant-TW")
    ('pt', 'de', 'zh')
    """
    code = match[1] if (match := _TAG.fullmatch(tag.lower())) else ""
    if code not in (*NAMES, *ALIASES, UNDETERMINED):
        message = "This is not a language code. Send one of ISO 639-1, such as `de` or `pt-BR`, or leave it out."
        raise InputError("unknown_language", message, place)
    return ALIASES.get(code, code)
