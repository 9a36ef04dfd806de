! Each procedure of the module that the example leaves out, and its failures.
program every_call
   use gnomon
   implicit none
   double precision, parameter :: pi = acos(-1d0)
   type(gnomon_model) :: sea
   integer :: extents(5), file
   double precision :: seconds, too_few(3)
   double precision, allocatable :: u(:, :, :, :, :), x(:, :, :), y(:, :, :), z(:, :, :)
   character(:), allocatable :: text
   character(12) :: padded

   call refuses(sea%create("glacier"), "shallow-water")
   call refuses(sea%update(), "never made")
   call succeeds(sea%create("shallow-water"))
   call refuses(sea%update(), "gnomon_initialize")
   call refuses(sea%set_communicator(0), "MPI_Init")
   write (padded, "(i8)") 2
   call succeeds(sea%set_parameter("panel_size  ", padded))
   open (newunit=file, file="run.toml")
   write (file, "(a)") "panel_size = 5", "time_step = 100", "time_end = 250"
   close (file)
   call succeeds(sea%initialize("run.toml"))
   call refuses(sea%set_parameter("panel_size", "3"), "already built")

   ! The default case turns once in 12 days.
   call succeeds(sea%get_var_shape("u", extents))
   if (any(extents /= [1, 4, 4, 24, 2])) error stop "the shape"
   allocate (u(1, 4, 4, 24, 2), x(4, 4, 24), y(4, 4, 24), z(4, 4, 24))
   call succeeds(sea%get_value("u", u))
   call succeeds(sea%get_grid_x("u", x))
   call succeeds(sea%get_grid_y("u", y))
   call succeeds(sea%get_grid_z("u", z))
   if (maxval(abs(u(1, :, :, :, 1) - 2*pi*6.37122d6/(12*86400)*cos(y*pi/180))) > 1d-6) error stop "the wind"
   if (maxval(x) < 160 .or. minval(x) > -160 .or. maxval(abs(z)) > 0) error stop "the places"
   call refuses(sea%get_value("u", too_few), "768 values")
   call succeeds(sea%set_value("h", 1000 + y))
   call succeeds(sea%get_value("h", x))
   if (maxval(abs(x - (1000 + y))) > 0) error stop "the depth"

   call succeeds(sea%update())
   call succeeds(sea%get_time_step(seconds))
   if (abs(seconds - 100) > 0) error stop "the step"
   call succeeds(sea%get_end_time(seconds))
   call succeeds(sea%update_until(seconds))
   call succeeds(sea%get_current_time(seconds))
   if (abs(seconds - 250) > 0) error stop "the time"

   call succeeds(sea%get_time_units(text))
   if (text /= "s") error stop text
   call succeeds(sea%get_input_var_names(text))
   if (text /= "h"//new_line("")//"u"//new_line("")) error stop text
   call succeeds(sea%get_output_var_names(text))
   if (index(text, "vorticity") == 0) error stop text
   call succeeds(sea%get_results(text))
   if (index(text, "mass drift: ") == 0) error stop text
   call refuses(sea%write_maps("vortycity", "maps.nc"), "vorticity?")
   call succeeds(sea%finalize())
   call refuses(sea%finalize(), "has ended")

   ! The example's model, which is one of this program's sources.
   call succeeds(sea%create("dyed"))
   call succeeds(sea%set_parameter("panel_size", "2"))
   call succeeds(sea%initialize())
   call succeeds(sea%get_grid_y("dye", y))
   call succeeds(sea%get_value("dye", x))
   if (maxval(abs(x - (90 + y)/180)) > 1d-12) error stop "the dye"

   call succeeds(gnomon_shutdown())
   call refuses(sea%create("atmosphere"), "shut down")

contains

   subroutine succeeds(status)
      integer, intent(in) :: status
      if (status /= gnomon_success) error stop gnomon_last_error()
   end subroutine

   subroutine refuses(status, phrase)
      integer, intent(in) :: status
      character(*), intent(in) :: phrase
      if (status /= gnomon_failure) error stop "it took what should give: "//phrase
      if (index(gnomon_last_error(), phrase) == 0) error stop gnomon_last_error()
   end subroutine

end program
