.class public final Lp/Sample$In;
.super Ljava/lang/Object;
.source "Sample.java"
.implements Ljava/io/Serializable;

.annotation system Ldalvik/annotation/EnclosingClass;
    value = Lp/Sample;
.end annotation
.annotation system Ldalvik/annotation/InnerClass;
    accessFlags = 0x19
    name = "In"
.end annotation
.annotation runtime Lp/Mark;
    sizes = { 0x1, 0x2 }
    kind = .enum Lp/Kind;->A:Lp/Kind;
.end annotation

.field static final LIMIT:J = 0x7L
.field static name:Ljava/lang/String; = "sample"
.field private count:I

.method public constructor <init>(I)V
    .registers 2
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    iput p1, p0, Lp/Sample$In;->count:I
    return-void
.end method

.method static work(I[I)J
    .annotation system Ldalvik/annotation/Throws;
        value = { Ljava/lang/Exception; }
    .end annotation
    .locals 5
    .line 10
    sget-wide v0, Lp/Sample$In;->LIMIT:J
    fill-array-data p1, :data
    :loop
    packed-switch p0, :dense
    sparse-switch p0, :sparse
    :start
    .line 12
    aget v2, p1, p0
    .local v2, "element":I
    new-instance v3, Lp/Sample$In;
    invoke-direct {v3, v2}, Lp/Sample$In;-><init>(I)V
    :end
    .catch Ljava/lang/RuntimeException; {:start .. :end} :caught
    int-to-long v2, v2
    add-long/2addr v0, v2
    add-int/lit8 p0, p0, -0x1
    if-gez p0, :loop
    :done
    return-wide v0
    :caught
    move-exception v4
    const-method-handle v2, invoke-static@Lp/Sample$In;->work(I[I)J
    invoke-polymorphic {v2, p0, p1}, Ljava/lang/invoke/MethodHandle;->invoke([Ljava/lang/Object;)Ljava/lang/Object;, (I[I)J
    move-result-wide v0
    invoke-custom {v0, v1}, site("run", (J)V, 0x1, "x")@Lp/Sample;->link(Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    goto :done
    :dense
    .packed-switch 0x1
        :start
        :done
    .end packed-switch
    :sparse
    .sparse-switch
        0x64 -> :done
    .end sparse-switch
    :data
    .array-data 4
        0x1 0x2
    .end array-data
.end method
