# What a shrinker must know about the bridge, beside the rules of bus-core and bus-record. See docs/shipping.md.

# Aeron and Agrona find their fields by name, pad them with fields that nothing reads, and name their own classes in the
# signatures of VarHandle calls.
-keep,allowshrinking class io.aeron.**,org.agrona.** { *; }
-keepclassmembers class io.aeron.**,org.agrona.** { !static <fields>; }

# Agrona reaches the JDK's Unsafe through methods that it finds by name.
-keep class org.agrona.UnsafeApi { *; }

# The bridge finds these by name, since they differ between versions of Aeron or are not public.
-keepclassmembers class io.aeron.driver.MediaDriver$Context { *** asyncTaskExecutorThreads(int); *** asyncExecutorEnabled(boolean); }
-keepclassmembers class io.aeron.Aeron$Context { *** logBuffersFactory(...); }
-keep interface io.aeron.LogBuffersFactory { *; }

# The rules for records hold some of the bridge's classes in their packages. ProGuard would move the others out, and not
# widen a method that they reach by a method reference.
-keep,allowshrinking class io.tickbus.aeron.** { *; }

# Aeron refers to annotations meant for compilers, and to optional parts of the JDK.
-dontwarn io.aeron.**
