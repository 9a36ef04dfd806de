# A cluster of MI250s. Use amdgpu_target=gfx942 for MI300s.
spack:
  repos:
    gnomon: $env/../../spack_repo/gnomon
  specs:
    - gnomon@0.1.0 ~openmp +mpi +rocm amdgpu_target=gfx90a
  develop:
    gnomon:
      spec: gnomon@=0.1.0
      path: ../../..
  concretizer:
    unify: true
  view: true
