# A cluster of H100s. Use cuda_arch=80 for A100s.
spack:
  repos:
    gnomon: $env/../../spack_repo/gnomon
  specs:
    - gnomon@0.1.0 ~openmp +mpi +cuda cuda_arch=90
  develop:
    gnomon:
      spec: gnomon@=0.1.0
      path: ../../..
  concretizer:
    unify: true
  view: true
