- input: abcdef
  part_1: 609043
