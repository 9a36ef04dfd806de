repo:
  namespace: gnomon
  api: v2.2
