"""One module for each verb, with `configure(parser)`, `main(args, output)` and `EXAMPLES` for its help.

A verb that takes `--json` also has `JSON`: its object before there is anything to say. One whose words
argparse would misread has `tidied(words)`.
"""
