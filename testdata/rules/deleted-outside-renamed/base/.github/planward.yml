stakes:
  data: [local_file]
