# A cluster of CPUs.
spack:
  repos:
    gnomon: $env/../../spack_repo/gnomon
  specs:
    - gnomon@0.1.0 +openmp +mpi
  develop:
    gnomon:
      spec: gnomon@=0.1.0
      path: ../../..
  concretizer:
    unify: true
  view: true
