// The adapter between host objects, which may own anything, and the plain data that kernels get.
#pragma once

#include <gnomon/core/strict.hpp>
#include <gnomon/core/tuple.hpp>
#include <tuple>

namespace gnomon {

/// What a kernel gets for a `Kokkos::View`: its pointer, extents and strides, and no ownership.
template <class T, int Rank>
struct ViewAccessor {
  /// The address of the first value, in device memory.
  T* data;
  /// The number of values along each dimension.
  Index extents[std::size_t{Rank + int{Rank == 0}}];
  /// The distance between neighbours along each dimension, in values.
  Index strides[std::size_t{Rank + int{Rank == 0}}];

  /// The number of values along one dimension.
  GNOMON_INLINE Index extent(int axis) const { return extents[axis]; }

  /// The value at these indices, in place. Strict mode checks their bounds.
  template <class... Indices>
  GNOMON_INLINE T& operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Rank, "Give one index for each dimension of the View.");
    Index offset = 0;
    [[maybe_unused]] int axis = 0;
    ((detail::strict::check_index(data, "an index", static_cast<Index>(indices), extents[axis]),
      offset += static_cast<Index>(indices) * strides[axis++]),
     ...);
    return data[offset];
  }
};

namespace detail {

template <class T, class = void>
constexpr bool has_device_view = false;
template <class T>
inline constexpr bool
    has_device_view<T, std::void_t<decltype(std::declval<const T&>().device_view())>> = true;

template <class T>
constexpr bool is_tuple = false;
template <class... Ts>
inline constexpr bool is_tuple<Tuple<Ts...>> = true;
template <class... Ts>
inline constexpr bool is_tuple<std::tuple<Ts...>> = true;

template <class F, class... Ts>
decltype(auto) unpack(const F& f, const std::tuple<Ts...>& items) {
  return std::apply(f, items);
}

#ifdef __NVCC__
// nvcc wraps a KOKKOS_LAMBDA in a type that is never plain data, and so spoils whatever holds one.
// A host build checks those.
constexpr bool wraps_lambdas = true;
template <class T>
constexpr bool is_wrapped_lambda = __nv_is_extended_host_device_lambda_closure_type(T);
#else
constexpr bool wraps_lambdas = false;
template <class T>
constexpr bool is_wrapped_lambda = false;
#endif

/// Whether a copy of the bytes is a copy of the object.
template <class T>
constexpr bool is_plain_data = is_wrapped_lambda<T> || (std::is_trivially_copy_constructible_v<T> &&
                                                        std::is_trivially_destructible_v<T>);

template <class T>
constexpr bool has_plain_view() {
  if constexpr (has_device_view<T> && !wraps_lambdas) {
    return is_plain_data<decltype(std::declval<const T&>().device_view())>;
  } else {
    return true;
  }
}

/// Whether the adapter can make plain data of it. Tuples are looked into here, so that a refusal of
/// one of their items comes no later in the compiler's output.
template <class T>
constexpr bool is_adaptable =
    std::is_function_v<T> || has_device_view<T> || Kokkos::is_view<T>::value || is_plain_data<T>;
template <class... Ts>
inline constexpr bool is_adaptable<Tuple<Ts...>> =
    (wraps_lambdas || std::conjunction_v<std::bool_constant<is_adaptable<std::decay_t<Ts>>>...>);
template <class... Ts>
inline constexpr bool is_adaptable<std::tuple<Ts...>> = is_adaptable<Tuple<Ts...>>;

/// The refusals of DeviceSafe. They do not depend on the object's type, so each fails once, and not
/// again for every type that holds the object.
template <bool IsFunction, bool OwnsMemory>
struct Enters : std::true_type {
  static_assert(!IsFunction,
                "A GPU cannot call a host function through a pointer. Use a functor or a lambda.");
  static_assert(!OwnsMemory,
                "This object owns host memory, so it cannot enter a kernel: it is or holds a "
                "std::vector, string, shared_ptr, std::function, Field or View. Pass fields and "
                "Views as arguments, or give the type a device_view() member.");
};

/// Refuses, in plain words, what cannot enter a kernel. Public functions name it first thing, so
/// that the message comes at the top of the compiler's output.
template <class T, bool MayHoldLambdas = false>
struct DeviceSafe {
  static_assert(Enters<std::is_function_v<std::remove_pointer_t<T>>,
                       !((MayHoldLambdas && wraps_lambdas) || is_adaptable<T>)>::value);
  static_assert(has_plain_view<T>(),
                "This type's device_view() returns something that owns host memory. Return only "
                "numbers, and the gnomon::device_view of its fields and Views.");
  static constexpr bool value = true;
};

}  // namespace detail

/// The form of `object` that a kernel receives: pointers, strides and numbers. It is
/// `object.device_view()` where the type has that member, a tuple becomes a Tuple of its items'
/// forms, and plain data is its own. The result owns nothing, so `object` must outlive the kernel's
/// launch.
template <class T>
auto device_view(const T& object) {
  static_assert(detail::DeviceSafe<T, true>::value);
  if constexpr (detail::has_device_view<T>) {
    return object.device_view();
  } else if constexpr (Kokkos::is_view<T>::value) {
    static_assert(Kokkos::SpaceAccessibility<ExecutionSpace, typename T::memory_space>::accessible,
                  "Kernels cannot read this View's memory. Allocate it in gnomon::MemorySpace.");
    constexpr int rank = int(T::rank);
    ViewAccessor<typename T::value_type, rank> accessor{object.data(), {}, {}};
    for (int axis = 0; axis < rank; ++axis) {
      accessor.extents[axis] = static_cast<Index>(object.extent(static_cast<unsigned>(axis)));
      accessor.strides[axis] = static_cast<Index>(object.stride(axis));
    }
    return accessor;
  } else if constexpr (detail::is_tuple<T>) {
    return detail::unpack(
        [](const auto&... items) { return tuple_of(gnomon::device_view(items)...); }, object);
  } else {
    return object;
  }
}

/// The type that a kernel receives in place of a `T`: that of its `device_view`.
template <class T>
using DeviceView = decltype(gnomon::device_view(std::declval<const T&>()));

}  // namespace gnomon
