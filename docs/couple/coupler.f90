! A coupler that keeps its first rank for itself, and runs the atmosphere on the others.
program coupler
   use gnomon
   use mpi
   implicit none
   integer :: rank, ranks, part, status

   call MPI_Init(status)
   call MPI_Comm_size(MPI_COMM_WORLD, ranks, status)
   if (ranks < 2) error stop "The coupler leaves no rank for the atmosphere. Use mpirun -n 2 or more."
   call MPI_Comm_rank(MPI_COMM_WORLD, rank, status)
   call MPI_Comm_split(MPI_COMM_WORLD, min(rank, 1), rank, part, status)
   if (rank > 0) call run_atmosphere(part)
   call check(gnomon_shutdown())
   call MPI_Finalize(status)

contains

   subroutine run_atmosphere(communicator)
      integer, intent(in) :: communicator
      type(gnomon_model) :: air
      integer :: extents(5), hour
      double precision, allocatable :: pressure(:)
      double precision :: least
      character(:), allocatable :: units

      call check(air%create("atmosphere"))
      call check(air%set_parameter("test_case", "HeldSuarez"))
      call check(air%set_parameter("panel_size", "3"))
      call check(air%set_parameter("time_step", "600"))
      call check(air%set_communicator(communicator))
      call check(air%initialize())

      call check(air%get_var_shape("surface_pressure", extents))
      allocate (pressure(product(extents)))
      do hour = 1, 3
         call check(air%update_until(3600d0*hour))
         call check(air%get_value("surface_pressure", pressure))
      end do
      call check(air%write_checkpoint("coupled.hdf5"))

      call check(air%get_var_units("surface_pressure", units))
      call MPI_Reduce(minval(pressure), least, 1, MPI_DOUBLE_PRECISION, MPI_MIN, 0, communicator, status)
      if (rank == 1) print "(a, f0.6, 1x, a)", "least surface pressure: ", least, units
      call check(air%finalize())
   end subroutine

   subroutine check(outcome)
      integer, intent(in) :: outcome
      if (outcome /= gnomon_success) error stop gnomon_last_error()
   end subroutine

end program
